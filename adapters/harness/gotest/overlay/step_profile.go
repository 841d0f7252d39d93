package testing

// StepProfiler is set by package testdeps in a process that is profiled.
var StepProfiler interface {
	Begin(kind string) error
	// SetTimed tells whether what follows counts toward the benchmark's time.
	SetTimed(timed bool)
	// End returns pprof's format, in Base64.
	End() (string, error)
}

// markTimed leaves out what a later ResetTimer will discard. The batch before tells how many will come.
func (s *stepSession) markTimed(timerOn bool) {
	if StepProfiler != nil {
		StepProfiler.SetTimed(timerOn && s.resets >= s.resetsBefore)
	}
}

func (c *stepChannel) replyProfile(verb, kind string) {
	var written string
	var err error
	if verb == "profile" {
		err = StepProfiler.Begin(kind)
	} else {
		written, err = StepProfiler.End()
	}
	if err != nil {
		c.replyError(err.Error())
	} else {
		c.reply(`{"profile":%q}`, written)
	}
}
