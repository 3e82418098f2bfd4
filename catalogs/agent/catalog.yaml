includes: [grounding, record]
