; Every call of graphics, with arguments and properties that make no sense.
(for sci0 early late sci11)

(class Thing Actor
  (type 0 state 0 text 0 font 0 mode 0 max 0 cursor 0 message 0 modifiers 0 claimed 0 vanishingY 0))
(each name (one two) (instance name Thing ()))
(array extremes 16)
(array pointers 7)
; It turns on the calls of the fans' interpreter.
(only (sci11) (resource vocab 184 0))

(procedure (wild &tmp kind value)
  (= kind (Random 0 9))
  (= value (Random 0 (shl 2 (Random 0 3))))
  (if (eq? kind 0) (= value (Random 0 330)))
  (if (eq? kind 1) (= value (Random 100 122)))
  (if (within kind 2 3) (= value (at extremes (Random 0 15))))
  (if (within kind 4 5) (= value (at pointers (Random 0 6))))
  value)

(procedure (spoil thing)
  (each property
    (x: y: z: view: loop: cel: priority: signal: underBits: nsTop: nsLeft: nsBottom: nsRight: lsTop:
     lsRight: brTop: brLeft: brBottom: brRight: yStep: type: state: text: font: mode: max: cursor:
     message: modifiers: vanishingY:)
    (thing property (wild)))
  (only (sci11) (each property (palette: scaleSignal: scaleX: scaleY: maxScale:) (thing property (wild)))))

; Each gets the same arguments, except that some get an object first.
(procedure (callAll first)
  (each call
    (DrawPic Show PicNotValid NumLoops CelWide CelHigh DrawCel AddToPic NewWindow SetPort DisposeWindow
     Display DrawMenuBar AddMenu DrawStatus SetCursor OnControl GetMenu SetMenu CoordPri Graph)
    (call first &rest))
  (only (early late sci11)
    (each call (Palette IsItSkip AssertPalette TextColors TextFonts ShowMovie) (call first &rest)))
  (only (late) (MoveCursor first &rest))
  (only (sci11) (PalVary first &rest) (RemapColors first &rest))
  (each call
    (SetNowSeen NumCels DrawControl HiliteControl GlobalToLocal BaseSetter DirLoop MenuSelect CanBeHere)
    (call one &rest))
  (EditControl one two)
  (TextSize @other &rest)
  (Display (at pointers 3) &rest)
  (SetMenu $101 &rest)
  (= (at pointers 6) (Graph 7 &rest)))

(case wildCalls
  (each value (-32768 -32767 -321 -2 -1 127 128 199 200 255 256 319 320 999 32766 32767)
    (= (at extremes j) value)
    (++ j))
  (= a (listOf one two))
  (= (at library 2) two)
  (= (at pointers 0) one)
  (= (at pointers 1) a)
  (= (at pointers 2) (StrCpy @buffer "a |c1|few|f9 words\n"))
  (= (at pointers 3) "=A`#:^:@x`#0=`:-%:Ctrl-")
  (while (lt? i 40)
    (do (spoil one) (spoil two)
      (callAll (wild))
      (callAll (wild) (wild))
      (callAll (wild) (wild) (wild))
      (callAll (wild) (wild) (wild) (wild))
      (callAll (wild) (wild) (wild) (wild) (wild) (wild))
      (callAll (wild) (wild) (wild) (wild) (wild) (wild) (wild) (wild) (wild) (wild))
      (callAll (wild) (wild) (wild) (wild) (wild) (wild) (wild) (wild) (wild) (wild) (wild) (wild) (wild))
      (AddToPic a)
      (Animate a (wild)))
    (ShakeScreen 1 (wild))
    (++ i)))
