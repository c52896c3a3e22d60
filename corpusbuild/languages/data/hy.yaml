sentences:
  # A colon is typed for the Armenian full stop, which looks the same.
  stops: ['(?<![A-Za-z]):(?=\s)']
