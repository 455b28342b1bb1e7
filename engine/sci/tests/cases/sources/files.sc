(for sci0 sci11)

(file "version" "1.25\r\nsecond\n")

(only (sci0)
  (case lines
    (= a (FOpen "notes.txt" 2))
    (FPuts a "one\n")
    (FPuts a "two and more")
    (FClose a)
    (= a (FOpen "NOTES.TXT" 1))
    (each size (40 4 40) (say (FGets @buffer size a)))
    (note (FGets @buffer 40 a))
    (FClose a)
    (note (FOpen "absent.txt" 1)))
  (case gameFolder
    (= a (FOpen "version" 1))
    (say (FGets @buffer 40 a))
    (say (FGets @buffer 40 a))
    (FClose a)))

(only (sci11)
  (case lines
    (= a (FileIO 0 "notes.txt" 2))
    (note (FileIO 6 a "one\n") (FileIO 3 a "two and more" 7) (FileIO 1 a))
    (= a (FileIO 0 "notes.txt" 1))
    (say (FileIO 5 @buffer 40 a))
    (note (FileIO 2 a @other 20))
    (say @other)
    (note (FileIO 5 @buffer 40 a)))
  (case seeking
    (note (FileIO 7 a 1 0))
    (say (FileIO 5 @buffer 3 a))
    (FileIO 7 a 2 1)
    (say (FileIO 5 @buffer 3 a))
    (FileIO 7 a -3 2)
    (say (FileIO 5 @buffer 9 a))
    (FileIO 1 a))
  (case listing
    (FileIO 1 (FileIO 0 "a.dat" 2))
    (FileIO 1 (FileIO 0 "b.dat" 2))
    (say (FileIO 8 "*.dat" @buffer 0))
    (say (FileIO 9 @buffer))
    (note (FileIO 9 @buffer) (FileIO 8 "*.no" @buffer 0)))
  (case existing
    (note (FileIO 10 "notes.txt") (FileIO 10 "version") (FileIO 10 "absent") (FileIO 0 "absent" 1))
    (note (FileIO 11 "notes.txt" "new.txt") (FileIO 10 "notes.txt") (FileIO 10 "new.txt"))
    (note (FileIO 4 "new.txt") (FileIO 10 "new.txt") (FileIO 12 "absent" "copy"))))

(case devices
  (note (eq? (GetCWD @buffer) @buffer) (ne? (GetSaveDir) 0) (ValidPath "c:\\") (CheckFreeSpace "c:\\"))
  (DeviceInfo 0 @buffer @other)
  (DeviceInfo 1 @buffer)
  (note (StrCmp @buffer @other) (ne? (StrLen @buffer) 0))
  (note (DeviceInfo 2 @buffer @other) (DeviceInfo 2 "a:" "b:") (DeviceInfo 3 @buffer))
  (only (sci11) (note (do (asm (ldi 5)) (DeviceInfo 4))) (each kind (0 1 2) (note (CheckFreeSpace "c:\\" kind)))))
