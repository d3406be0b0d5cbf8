"""One generated module for each row that clang knows."""
