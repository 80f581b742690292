from tests.plugins.fixtures import index, own_imports, site  # noqa: F401
