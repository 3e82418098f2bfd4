# In the order in which they name the verdict.
stages:
  - contract
  - test-approval
  - contract-signature
  - integration-contract
  - integration-children
  - integration-spec
  - gate-perimeter
  - gate1-tests
  - gate3-annotations
  - gate-signature
  - gate-purity
  - gate-mutdef
  - gate-bareexcept
  - gate-assert
  - gate-nonecmp
  - gate-deps
  - gate2-complexity
  - contract-softened
  - contract-deleted
  - trusted-keys
# While one of these fails, the contract's command is not run.
openingStages: [contract, test-approval, contract-signature, integration-contract]
