"""python -m tools.library check LANGUAGE
python -m tools.library routes LANGUAGE AGES START-END...     a word to learn is marked with *
"""

import sys

from tools.library.checks import problems
from tools.library.routes import RouteFinder

match sys.argv[1:]:
    case ["check", language]:
        sys.exit("\n".join(problems(language)) or None)
    case ["routes", language, ages, *pairs]:
        finder = RouteFinder(language, ages)
        for pair in pairs:
            start, end = pair.lower().split("-")
            routes = finder.routes(start, end)
            print(f"{pair}:" if routes else f"{pair}: no route")
            for route in routes:
                print("  ", *(word + "*" * (word in finder.hard) for word in route))
    case _:
        sys.exit(__doc__)
