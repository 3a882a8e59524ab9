"""Initiative, the attack, parries and stunts."""
