# Model-written after reading the misses of workday.jsonl, as an operator would after reading the unanswered requests.
version: 1
terms:
  - {words: client, kind: model, target: brokerage.policyholder}
  - {words: cover, kind: model, target: brokerage.policy}
  - {words: notified, kind: field, target: brokerage.claim, field: reported_at}
  - {words: underwrites, kind: field, target: brokerage.policy, field: insurer}
  - {words: ending, kind: field, target: brokerage.policy, field: end_date}
  - {words: price, kind: field, target: brokerage.policy, field: premium}
  - {words: carrying an excess, kind: field, target: brokerage.policy, field: excess}
  - {words: made a claim, kind: condition, definition: policyholders with claims}
  - {words: popular, kind: measure, definition: the number of policies}
  - {words: pet cover, kind: value, target: brokerage.policy, field: product, value: PET}
