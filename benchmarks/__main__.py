"""Rerun every benchmark or every validation: python -m benchmarks speed|validation [NAME]..."""

import os
import subprocess
import sys
import time
from argparse import ArgumentParser
from pathlib import Path

HERE = Path(__file__).parent


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=("speed", "validation"))
    parser.add_argument("names", nargs="*", metavar="NAME", help="only these, such as ideology")
    parser.add_argument("--list", action="store_true", help="name them and stop")
    args = parser.parse_args()
    suffix = f"_{args.kind}"
    known = [file.stem.removesuffix(suffix) for file in sorted(HERE.glob(f"*{suffix}.py"))]
    if unknown := set(args.names) - set(known):
        parser.error(f"there is no “{min(unknown)}”; there are: {', '.join(known)}")
    if args.list:
        print("\n".join(args.names or known))
        return 0
    data = Path(os.environ.get("POLISPEECH_DATA") or HERE.parents[1] / "shared" / "data")
    if not data.is_dir():
        parser.error("these need the real data: set POLISPEECH_DATA to its folder")

    failed = []
    environment = {**os.environ, "POLISPEECH_DATA": str(data.absolute())}
    for name in args.names or known:  # a process each, so that none inherits another's memory
        print(f"\n## {name}", flush=True)
        start = time.monotonic()
        command = [sys.executable, "-m", f"benchmarks.{name}{suffix}"]
        if subprocess.call(command, cwd=HERE.parent, env=environment):
            failed.append(name)
        print(f"({time.monotonic() - start:.0f} s)", flush=True)
    if failed:
        print(f"\nFailed: {', '.join(failed)}", file=sys.stderr)
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
