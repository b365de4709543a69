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
      after_preposition: {confidence: 0.9761, interval: [0.956, 0.989], correct: 347, decisions: 355, kind_correct: 0, kind_decisions: 0, rule_hash: 301d0d293214, context_hash: 0dd985cb517a}
      status_to: {confidence: 0.7599, interval: [0.688, 0.823], correct: 115, decisions: 151, kind_correct: 62, kind_decisions: 71, rule_hash: 56244ea3ade3, context_hash: 0f7be28952a5}
      knowledge_wh: {confidence: 0.6026, interval: [0.447, 0.744], correct: 23, decisions: 38, kind_correct: 21, kind_decisions: 26, rule_hash: fd4678c8d8b5, context_hash: 2a8390392b07}
      it_that: {confidence: 0.579, interval: [0.538, 0.619], correct: 322, decisions: 556, kind_correct: 0, kind_decisions: 0, rule_hash: a857d5e3afb2, context_hash: 30c5e1ba4808}
      it_who: {confidence: 0.6538, interval: [0.391, 0.862], correct: 8, decisions: 12, kind_correct: 4, kind_decisions: 4, rule_hash: 64a8f46c1510, context_hash: 747227c15eb4}
