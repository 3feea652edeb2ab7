"""Whether a teacher's pages slow down as rungs pile up: 100,000 stored against 1,000,000.

python -m bench.growth [sqlite|postgresql]

Both databases are served at once and asked in turn. Every class holds the same year of work.
"""

import argparse
import asyncio
import json
import statistics
import time
from contextlib import ExitStack

from bench.browser import Browser
from tests.services.servers import embedded, postgres

SIZES = (100_000, 1_000_000)
REPEATS = 15


async def compare(browsers: list[Browser], pages: list[dict[str, str]]) -> None:
    print(f"{'page':<16}" + "".join(f"{size:>12,}" for size in SIZES) + "   ratio")
    for name in pages[0]:
        seconds: list[list[float]] = [[] for _browser in browsers]
        for _repeat in range(REPEATS):
            for browser, paths, taken in zip(browsers, pages, seconds, strict=True):
                began = time.perf_counter()
                await browser.get(paths[name])
                taken.append(time.perf_counter() - began)
        small, large = map(statistics.median, seconds)
        print(f"{name:<16}{small * 1000:>9.0f} ms{large * 1000:>9.0f} ms{large / small:>8.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database", nargs="?", choices=["sqlite", "postgresql"], default="sqlite")
    on_postgres = parser.parse_args().database == "postgresql"
    with ExitStack() as stack:
        server = stack.enter_context(postgres(durable=False)) if on_postgres else None
        browsers, pages = [], []
        for size in SIZES:
            env = {"DATABASE_URL": server.new_database()} if server else {}
            site = stack.enter_context(embedded(env=env))
            made = json.loads(site.python(f"from bench.site.years import *; make_years({size})"))
            if server:
                site.sql("ANALYZE")  # as autovacuum would have, long before
            print(f"{site.sql('SELECT count(*) FROM classroom_entry')[0][0]:,} rungs stored")
            browsers.append(Browser(site.port, sessionid=made["session"]))
            pages.append(made["pages"])
        asyncio.run(compare(browsers, pages))


if __name__ == "__main__":
    main()
