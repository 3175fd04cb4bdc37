"""What a bot that learns or searches needs: observations, menus, and hands to branch."""
