(for old sci0)

(word look $800 1) (word see $800 1) (word give $800 2) (word take $800 3)
(word tree $100 10) (word key $100 11) (word man $100 12) (word oak $100 13) (word berry $100 14)
(word at $10 20) (word to $8 21) (word the $20 22) (word big $40 23) (word it $80 24)
(word * $FF4 $FFF) (word !* 0 $FFE)

; A sentence is a verb phrase and up to two objects.
(resource vocab 900
  (words $13F $141 $13C 0 0 0 0 0 0 0)
  (words $13C $141 $13B 0 0 0 0 0 0 0)
  (words $13C $141 $13B $142 $13D 0 0 0 0 0)
  (words $13C $141 $13B $142 $13D $143 $13E 0 0 0)
  (words $13B $141 $12F 0 0 0 0 0 0 0)
  (words $13B $141 $12F $144 $133 0 0 0 0 0)
  (words $13D $141 $130 0 0 0 0 0 0 0)
  (words $13D $145 $131 $141 $13D 0 0 0 0 0)
  (words $13D $144 $132 $141 $13D 0 0 0 0 0)
  (words $13E $144 $138 $141 $13D 0 0 0 0 0)
  (words $12F $146 $800 0 0 0 0 0 0 0)
  (words $130 $146 $100 0 0 0 0 0 0 0)
  (words $131 $146 $20 0 0 0 0 0 0 0)
  (words $132 $146 $40 0 0 0 0 0 0 0)
  (words $133 $146 $10 0 0 0 0 0 0 0)
  (words $138 $146 $8 0 0 0 0 0 0 0)
  (repeat 20 0))
(resource vocab 901 "*ies\0" 1 0 "*y\0" 1 0 "*s\0" 1 0 "*\0" 1 0 0 $FF $FF $FF)

(procedure (try sentence)
  (Parse sentence event)
  (each pattern
    ((spec look) (spec look / tree) (spec look < at / tree < big) (spec look [ / !* ]) (spec / *)
     (spec give , take / key / man) (spec look [ / berry ]) (spec { look < at } , give))
    (event claimed: 0)
    (note (Said pattern))))

(case matching
  (each sentence ("look" "See at the BIG tree." "give key to the man" "look berries") (try sentence)))

(case claiming
  (note (Parse "take key" event) (event claimed:))
  (note (Said (spec take >)) (event claimed:) (Said (spec / key)) (event claimed:) (Said (spec take)))
  (event claimed: 0)
  (GetEvent 0 event)
  (note (Said (spec take))))

(case failures
  (each sentence ("" "look Xyzzy" "tree look") (note (Parse sentence event) (event claimed:))))

(case pronouns (Parse "take tree" event) (try "look it"))

(script 4
  (synonyms oak tree)
  (instance forest Rm (number 4)))
(instance regions List ())

(case synonyms
  (try "look oak")
  (regions elements: (listOf (ScriptID 4)))
  (SetSynonyms regions)
  (try "look oak"))

(case menuItems
  (AddMenu "Game" "One:Two")
  (SetMenu $102 109 (spec give))
  (Parse "give" event)
  (event type: $80)
  (note (MenuSelect event)))
