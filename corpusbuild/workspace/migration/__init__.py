"""Brings what earlier releases stored to the present format. No other package knows the earlier formats."""
