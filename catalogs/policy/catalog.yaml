includes: [mutation]
