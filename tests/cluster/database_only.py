"""A pytest plugin that keeps only the tests that use the database, less the slow ones that drive Chromium."""


def pytest_collection_modifyitems(items):
    items[:] = [
        item
        for item in items
        if (item.get_closest_marker("django_db") or {"db", "transactional_db"} & set(item.fixturenames))
        and "browser" not in item.fixturenames
    ]
