includes: [claims]
