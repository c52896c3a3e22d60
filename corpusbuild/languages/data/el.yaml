sentences:
  # The Greek question mark is typed as a semicolon, and Unicode normalises it to one.
  stops: ['(?<=[\u0370-\u03ff\u1f00-\u1fff])[;\u037e](?=[\s»])']
