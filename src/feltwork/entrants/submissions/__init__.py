"""A folder or a zip that holds one bot: its working copy, its manifest and its entry file."""
