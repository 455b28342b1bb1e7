(for sci0 sci11)

(instance kept Event ())

; It runs twice, and the results are those of the second time.
(case restart
  (note a (kept x:) (GameIsRestarting))
  (if (not (GameIsRestarting)) (do (= a 1) (kept x: 2) (RestartGame)))
  (note (GameIsRestarting 0) (GameIsRestarting)))

; After the restore, the library's `replay` notes the flag and ends the case.
(case saveAndRestore
  (note (GetSaveFiles "cases" @buffer @other))
  (= a (listOf 4 5))
  (= b (Clone kept))
  (b x: 33)
  (SaveGame "cases" 0 "by the well" "1.0")
  (b x: 44)
  (= a 0)
  (GetSaveFiles "cases" @buffer @other)
  (RestoreGame "cases" other "1.0")
  (say "not reached"))

(case restored
  (note (b x:) (NodeValue (LastNode a)) (GameIsRestarting 0) (GameIsRestarting)))

(case catalogue
  (pause 90)
  (note (SaveGame "cases" 1 "in the barn" "1.0") (GetSaveFiles "cases" @buffer @other))
  (say @buffer)
  (say (add @buffer 36))
  (note (CheckSaveGame "cases" other "1.0") (CheckSaveGame "cases" (add other 5) "1.0")))

(only (sci11)
  (case deleting
    (DeviceInfo 7 @buffer "cases")
    (note (ne? (StrLen @buffer) 0))
    (DeviceInfo 8 @buffer "cases" other)
    (FileIO 4 @buffer)
    (note (GetSaveFiles "cases" @buffer @other))
    (say @buffer)))
