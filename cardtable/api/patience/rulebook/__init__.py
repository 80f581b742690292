"""Writes the rules of a spec for players. Each sentence is whole, so that it translates well."""
