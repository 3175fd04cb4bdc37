"""Rules, views, actions, the hand record and the bot base classes."""
