"""`python -m feltwork` is the `feltwork` command."""

from feltwork.cli.main import main

main()
