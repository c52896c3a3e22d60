sentences:
  # Two word spaces or two colons are typed for the Ethiopic full stop.
  stops: ['፡ ?፡', '::']
