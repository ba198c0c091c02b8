# Model-written after reading the misses of workday.jsonl, as an operator would after reading the unanswered requests.
version: 1
terms:
  - {words: fill up, kind: model, target: transport.fueltransaction}
  - {words: fill, kind: model, target: transport.fueltransaction}
  - {words: depot, kind: model, target: transport.site}
  - {words: PCN, kind: model, target: transport.penaltynotice}
  - {words: fine, kind: model, target: transport.penaltynotice}
  - {words: fuelled, kind: field, target: transport.fueltransaction, field: filled_at}
  - {words: job date, kind: field, target: transport.job, field: booked_for}
  - {words: MOT has run out, kind: condition, definition: vehicles with MOT due before today}
  - {words: workshop cost, kind: measure, definition: the total cost of workshop jobs}
  - {words: fuel spend, kind: field, target: transport.fueltransaction, field: total}
