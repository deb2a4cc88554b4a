"""`python -m benchmarks [group ...]` prints a Markdown table of those groups, or of all."""

import sys

from . import commands, fitting, site, sliders

GROUPS = {"sliders": sliders, "site": site, "commands": commands, "fitting": fitting}

if unknown := set(sys.argv[1:]) - set(GROUPS):
    sys.exit(f"The groups are {', '.join(GROUPS)}; got {', '.join(unknown)}")
print("| Work | Ours | Peer | Peer ÷ ours | Goal | Met |\n|---|---|---|---|---|---|")
for name in sys.argv[1:] or GROUPS:
    for row in GROUPS[name].rows():
        print(row, flush=True)
