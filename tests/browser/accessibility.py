"""axe, with the rules of WCAG 2.2 AA and its own best practices."""

from axe_playwright_python.sync_playwright import Axe

OPTIONS = {"resultTypes": ["violations"], "rules": {"target-size": {"enabled": True}}}


def violations(page):
    found = Axe().run(page, options=OPTIONS).response["violations"]
    return [f"{rule['id']}: {node['html'][:150]}" for rule in found for node in rule["nodes"]]


def assert_accessible(page, but=()):
    found = [each for each in violations(page) if each.split(":")[0] not in but]
    assert not found, f"{page.url}: {found}"
