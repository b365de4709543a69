# Measured by `ruleit calibrate`. Confidence and interval follow from the counts.
version: 1
analysers:
  embedded:
    data: [craft, ewt, gum, qait, wescience]
    rules:
      verb_with_infinitive: {confidence: 0.7687, interval: [0.73, 0.804], correct: 380, decisions: 494, kind_correct: 218, kind_decisions: 247, rule_hash: 38ce781a071f, context_hash: e34cc3a7b389}
      copula_with_clause: {confidence: 0.6785, interval: [0.628, 0.726], correct: 239, decisions: 352, kind_correct: 0, kind_decisions: 0, rule_hash: 5f0e07bc9d11, context_hash: 8ec871b5025f}
      active_cognitive: {confidence: 0.7329, interval: [0.624, 0.824], correct: 53, decisions: 72, kind_correct: 27, kind_decisions: 46, rule_hash: 01d1f27510cd, context_hash: f0f6f555cc25}
      passive_cognitive: {confidence: 0.9571, interval: [0.851, 0.995], correct: 33, decisions: 34, kind_correct: 23, kind_decisions: 23, rule_hash: 4da78d7a8546, context_hash: c870f481c8c4}
      otherwise: {confidence: 0.9191, interval: [0.912, 0.926], correct: 4846, decisions: 5272, kind_correct: 0, kind_decisions: 0, rule_hash: 7e0896200c1a, context_hash: cbf5ea3c0cab}
