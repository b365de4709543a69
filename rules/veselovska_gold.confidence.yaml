# Measured by `ruleit calibrate`. Confidence and interval follow from the counts.
version: 1
analysers:
  embedded:
    data: [craft, ewt, gum, qait, wescience]
    rules:
      active_with_subject_clause: {confidence: 0.9333, interval: [0.908, 0.953], correct: 440, decisions: 471, kind_correct: 0, kind_decisions: 0, rule_hash: 70b037a01066, context_hash: 2b61a2b0a733}
      passive_with_subject_clause: {confidence: 0.8804, interval: [0.824, 0.924], correct: 143, decisions: 162, kind_correct: 109, kind_decisions: 111, rule_hash: b0d506204231, context_hash: 80f5e093bb11}
      make_with_clause: {confidence: 0.7727, interval: [0.612, 0.89], correct: 25, decisions: 32, kind_correct: 8, kind_decisions: 12, rule_hash: 6f33bb0cb763, context_hash: cf9b0df52e51}
      otherwise: {confidence: 0.9058, interval: [0.898, 0.913], correct: 5036, decisions: 5559, kind_correct: 0, kind_decisions: 0, rule_hash: 7e0896200c1a, context_hash: 757414beb89c}
