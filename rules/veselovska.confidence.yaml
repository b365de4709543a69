# Measured by `ruleit calibrate`. Confidence and interval follow from the counts.
version: 1
analysers:
  embedded:
    data: [craft, ewt, gum, qait, wescience]
    rules:
      verb_with_infinitive: {confidence: 0.7653, interval: [0.727, 0.801], correct: 386, decisions: 504, kind_correct: 216, kind_decisions: 247, rule_hash: 38ce781a071f, context_hash: e34cc3a7b389}
      copula_with_clause: {confidence: 0.6527, interval: [0.602, 0.701], correct: 226, decisions: 346, kind_correct: 0, kind_decisions: 0, rule_hash: 5f0e07bc9d11, context_hash: 8ec871b5025f}
      active_cognitive: {confidence: 0.7676, interval: [0.66, 0.854], correct: 54, decisions: 70, kind_correct: 26, kind_decisions: 48, rule_hash: 01d1f27510cd, context_hash: f0f6f555cc25}
      passive_cognitive: {confidence: 0.9545, interval: [0.843, 0.994], correct: 31, decisions: 32, kind_correct: 21, kind_decisions: 21, rule_hash: 4da78d7a8546, context_hash: c870f481c8c4}
      otherwise: {confidence: 0.9176, interval: [0.91, 0.925], correct: 4838, decisions: 5272, kind_correct: 0, kind_decisions: 0, rule_hash: 7e0896200c1a, context_hash: cbf5ea3c0cab}
