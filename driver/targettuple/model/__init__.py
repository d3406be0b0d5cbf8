"""The types that every stage shares.

A query must start faster than clang, so nothing that it loads imports `typing`, `re`,
`dataclasses` or `enum` at run time: hence `TYPE_CHECKING = False` and `Record`.
"""
