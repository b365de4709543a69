# Measured by `ruleit calibrate`. Confidence and interval follow from the counts.
version: 1
analysers:
  embedded:
    data: [craft, ewt, gum, qait, wescience]
    rules:
      active_with_subject_clause: {confidence: 0.9198, interval: [0.892, 0.942], correct: 418, decisions: 454, kind_correct: 0, kind_decisions: 0, rule_hash: 70b037a01066, context_hash: 2b61a2b0a733}
      passive_with_subject_clause: {confidence: 0.8869, interval: [0.838, 0.925], correct: 176, decisions: 198, kind_correct: 135, kind_decisions: 137, rule_hash: b0d506204231, context_hash: 80f5e093bb11}
      make_with_clause: {confidence: 0.7903, interval: [0.627, 0.905], correct: 24, decisions: 30, kind_correct: 9, kind_decisions: 14, rule_hash: 6f33bb0cb763, context_hash: cf9b0df52e51}
      otherwise: {confidence: 0.9074, interval: [0.9, 0.915], correct: 5029, decisions: 5542, kind_correct: 0, kind_decisions: 0, rule_hash: 7e0896200c1a, context_hash: 757414beb89c}
