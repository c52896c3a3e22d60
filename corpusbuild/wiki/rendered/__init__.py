"""Dumps of pages as MediaWiki rendered them, with every template expanded."""
