"""The built-in bots. Each is imported only when it is named."""

BUILT_IN = {
    "folder": "feltwork.bots.baselines:Folder",
    "caller": "feltwork.bots.baselines:Caller",
    "raiser": "feltwork.bots.baselines:Raiser",
    "shover": "feltwork.bots.baselines:Shover",
    "random": "feltwork.bots.baselines:Random",
    "rock": "feltwork.bots.baselines:Rock",
    "honest": "feltwork.bots.baselines:Honest",
    "bullion": "feltwork.bots.bullion.bullion:Bullion",
    "bullion-sim": "feltwork.bots.bullion.simulator:BullionSim",
    "pirate": "feltwork.bots.pirate.original:Pirate",
    "pirate-plus": "feltwork.bots.pirate.plus:PiratePlus",
    "scout": "feltwork.bots.scout:Scout",
    "nash": "feltwork.bots.nash:Nash",
    "nit": "feltwork.bots.sparring:Nit",
    "lag": "feltwork.bots.sparring:Lag",
    "station": "feltwork.bots.sparring:Station",
    "maniac": "feltwork.bots.sparring:Maniac",
    "bit-scout": "feltwork.bots.bit_scout.bot:BitScout",
    "bit-nash": "feltwork.bots.bit_nash:BitNash",
    "dummy_bot": "feltwork.bots.baselines:Dummy",
}
BLUEPRINT_BOTS = ("nash", "nit", "lag", "station", "maniac")
# The revision of each bot's play. Raise it with any change to what the bot does from a seed, also
# through a table or a model that it uses: a saved run in which it played can then not be resumed.
REVISIONS = dict.fromkeys(BUILT_IN, 1) | {"nash": 2, "scout": 2}
REVISIONS |= {"pirate-plus": 2, "bit-scout": 2, "bullion": 2, "bullion-sim": 2}

__all__: list[str] = []
