//go:build windows && wine

package main

import _ "unsafe" // For linkname.

// Wine 8 lacks the call by which os.RemoveAll deletes, and says so with a status
// that Go does not expect. This switch picks the call that Go uses on FAT32.
//
//go:linkname deleteTheOldWay internal/syscall/windows.TestDeleteatFallback
var deleteTheOldWay bool

func init() { deleteTheOldWay = true }
