# Measured by `ruleit calibrate`. Confidence and interval follow from the counts.
version: 1
analysers:
  words:
    data: [craft, ewt, gum, qait, wescience]
    rules:
      modal_that: {confidence: 0.9684, interval: [0.911, 0.993], correct: 76, decisions: 78, kind_correct: 67, kind_decisions: 67, rule_hash: 18f8f18df095, context_hash: 0cd8043508b3}
      modal_to: {confidence: 0.9417, interval: [0.898, 0.97], correct: 153, decisions: 162, kind_correct: 79, kind_decisions: 80, rule_hash: ee5000d064de, context_hash: fff3d970e2d1}
      cognitive_that: {confidence: 0.925, interval: [0.754, 0.991], correct: 18, decisions: 19, kind_correct: 18, kind_decisions: 18, rule_hash: 75f67bd5772d, context_hash: c5fc40d961e0}
      seems_that: {confidence: 0.9103, interval: [0.792, 0.973], correct: 35, decisions: 38, kind_correct: 23, kind_decisions: 28, rule_hash: 9efeea48fae8, context_hash: 89aab1c46c12}
      makes_it_modal: {confidence: 0.7857, interval: [0.584, 0.919], correct: 16, decisions: 20, kind_correct: 5, kind_decisions: 8, rule_hash: f4700c6638fe, context_hash: eac87a6f2fc9}
      time_to: {confidence: 0.875, interval: [0.439, 1.0], correct: 3, decisions: 3, kind_correct: 0, kind_decisions: 0, rule_hash: b72a9e739c7f, context_hash: 9cb9a890b017}
      otherwise: {confidence: 0.8593, interval: [0.85, 0.868], correct: 5070, decisions: 5900, kind_correct: 0, kind_decisions: 0, rule_hash: 7e0896200c1a, context_hash: 00a1824381e8}
