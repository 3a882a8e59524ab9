"""All that serves the odds: what each calculation may ignore, and in which order it takes a rule's parts."""
