package console

import (
	"os"

	"golang.org/x/sys/windows"
)

func inBackground(*os.File) bool { return false }

// understandsEscapes turns escape sequences on, which consoles can do from Windows 10.
func understandsEscapes(terminal *os.File) bool {
	var mode uint32
	handle := windows.Handle(terminal.Fd())
	return windows.GetConsoleMode(handle, &mode) == nil &&
		windows.SetConsoleMode(handle, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
