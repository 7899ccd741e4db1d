"""From TOML files to a Catalog: find, parse, order, extend and patch, validate."""
