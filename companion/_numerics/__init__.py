"""What floating point makes necessary. Ordinary data needs little of it."""
