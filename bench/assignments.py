"""Whether pages slow down as a class's assignments pile up: 19 against 190, with 30 pupils.

python -m bench.assignments [--own-every N] [--ahead]

Times are CPU time on SQLite, so they include the database's work and no other program's.
"""

import argparse

from tests.services.servers import embedded


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--own-every", type=int, default=10, help="one assignment in this many deals own ladders"
    )
    parser.add_argument("--ahead", action="store_true", help="all but ten have yet to open")
    asked = parser.parse_args()
    call = f"compare({asked.own_every}, {asked.ahead})"
    with embedded() as site:
        print(site.python(f"from bench.site.many_assignments import *; {call}"))


if __name__ == "__main__":
    main()
