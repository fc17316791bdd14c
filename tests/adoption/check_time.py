"""The CPU time that each feature adds to `cargo check` of sqlparser, whose folder is the argument."""

import os
import resource
import subprocess
import sys
from pathlib import Path

FEATURES = ["", "visitor", "only_visitors", "in_place"]
ROUNDS = 3


def seconds(crate, feature):
    (crate / "src/lib.rs").touch()
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = ["cargo", "check", "--quiet", f"--features={feature}"]
    subprocess.run(command, cwd=crate, check=True, env={**os.environ, "CARGO_INCREMENTAL": "0"})
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


# The first round builds the dependencies too, so it is never the fastest.
rounds = [[seconds(Path(sys.argv[1]), feature) for feature in FEATURES] for _ in range(ROUNDS)]
plain, *others = map(min, zip(*rounds))
print(f"sqlparser alone: {plain:.1f} s")
for feature, total in zip(FEATURES[1:], others):
    print(f"{feature}: +{total - plain:.1f} s, {(total - plain) / (others[0] - plain):.2f} of its own visitor")
