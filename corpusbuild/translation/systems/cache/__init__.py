"""The cache model of Dobreva et al., section 4.2.2."""
