"""Whatever joins stages: commands made of several, recipes, the demo and status."""
