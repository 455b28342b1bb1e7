(for old sci0 late)

(procedure (choose)
  (while (not (GetEvent 5 event)) (Wait 1))
  (event claimed: 0)
  (note (MenuSelect event) (event claimed:)))

(case status (room 1) (DrawStatus " Score: 5"))

(case colouredStatus (DrawStatus "Danger" 14 4))

(case bar
  (AddMenu " File " "Save`#5:Restore`#7:--!:Quit`^q")
  (AddMenu " Sound " "Softer`-:Off`#2=1:Alternative`@a")
  (DrawMenuBar 1))

(case attributes
  (say (GetMenu $202 110))
  (each item ($101 $104 $201 $202) (note (GetMenu item 111) (GetMenu item 112) (GetMenu item 113)))
  (SetMenu $102 112 0 113 9)
  (SetMenu $202 110 "On" 111 90)
  (say (GetMenu $202 110))
  (note (GetMenu $102 112) (GetMenu $102 113) (GetMenu $202 111)))

(case shortcuts (steps "key F5" "key F7" "key ctrl+q" "type -z" "key alt+a" "key x")
  (each turn (1 2 3 4 5 6 7) (choose)))

(case byKeys (steps "key Escape" "key Down" "key Down" "key Return" "key Escape" "key Right" "key Up" "key Return")
  (choose)
  (choose))

(case cancelled (steps "key Escape" "key Escape") (choose))

(case byMouse (steps "move 20 4" "press left" "wait 0.2" "move 30 13" "release left") (choose))

(case noBar (DrawMenuBar 0))

(case dragging
  (steps "move 20 4" "press left" "wait 0.2" "move 60 4" "move 70 22" "wait 0.2" "release left"
    "move 20 4" "press left" "move 30 22" "release left" "click 300 4")
  (choose) (choose) (choose))

(case clickingAfterEscape (steps "key Escape" "click 60 4" "click 70 30") (choose))
