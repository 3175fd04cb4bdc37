"""Games worked out rather than played: push/fold, ICM and starting-hand rankings."""
