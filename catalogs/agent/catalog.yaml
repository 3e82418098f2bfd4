includes: [grounding]
