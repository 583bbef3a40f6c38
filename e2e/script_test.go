package e2e

import (
	"encoding/json"
	"errors"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

type rigKey struct{}

// Each script has its own stand-in, serving the sample papers, and its home in $WORK/home.
func TestScripts(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			tb := env.T().(testing.TB)
			r := rig.New(tb, sample.Papers())
			r.Arxiv.SetBody("html", "2403.00012", sample.Article(sample.Papers()[0]))
			r.Arxiv.SetBody("pdf", "2403.00012", standin.PDF("Calibration After Preference Tuning"))
			env.Values[rigKey{}] = r
			env.Vars = append(append(env.Vars, environment(tb, r)...), "PAPERSIFT_HOME="+env.WorkDir+"/home")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": scriptCommand(2, exits), "json": scriptCommand(2, jsonIs),
			"arxiv": scriptCommand(1, arxivAnswers), "requests": scriptCommand(1, requests),
			"zotero": scriptCommand(1, zoteroIs),
		},
	})
}

func scriptCommand(leastArgs int, run func(*testscript.TestScript, []string)) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, negated bool, args []string) {
		if negated || len(args) < leastArgs {
			ts.Fatalf("takes at least %d arguments, and no !", leastArgs)
		}
		run(ts, args)
	}
}

// exits CODE PROGRAM ARG... is exec, for one exit code.
func exits(ts *testscript.TestScript, args []string) {
	code, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// json PATH VALUE checks one value of the JSON on stdout. A path is such as
// papers.0.id, and # is a list's length. A string is compared without its quotes.
func jsonIs(ts *testscript.TestScript, args []string) {
	value := json.RawMessage(ts.ReadFile("stdout"))
	for step := range strings.SplitSeq(args[0], ".") {
		var object map[string]json.RawMessage
		var list []json.RawMessage
		if json.Unmarshal(value, &list) == nil && list != nil {
			object = map[string]json.RawMessage{"#": json.RawMessage(strconv.Itoa(len(list)))}
			for i, item := range list {
				object[strconv.Itoa(i)] = item
			}
		} else {
			ts.Check(json.Unmarshal(value, &object))
		}
		value = object[step]
		if value == nil {
			ts.Fatalf("the JSON has no %s", step)
		}
	}
	got := string(value)
	if strings.HasPrefix(got, `"`) {
		ts.Check(json.Unmarshal(value, &got))
	}
	if got != args[1] {
		ts.Fatalf("%s is %s, want %s", args[0], got, args[1])
	}
}

// arxiv FAULT makes every request fail in that way, until arxiv healthy.
func arxivAnswers(ts *testscript.TestScript, args []string) {
	fault := standin.Fault(args[0])
	if fault == "healthy" {
		fault = standin.Healthy
	} else if !slices.Contains(standin.Faults(), fault) {
		ts.Fatalf("the faults are %v", standin.Faults())
	}
	ts.Value(rigKey{}).(*rig.Rig).Arxiv.FailAlways(fault)
}

// requests N checks how many requests arXiv has had in all.
func requests(ts *testscript.TestScript, args []string) {
	if got := len(ts.Value(rigKey{}).(*rig.Rig).Arxiv.Requests()); strconv.Itoa(got) != args[0] {
		ts.Fatalf("arXiv has had %d requests, want %s", got, args[0])
	}
}

// zotero STATE sets Zotero's state, and zotero refuses TITLE... what it will not write.
func zoteroIs(ts *testscript.TestScript, args []string) {
	z := &ts.Value(rigKey{}).(*rig.Rig).Arxiv.Zotero
	switch state := standin.ZoteroState(args[0]); {
	case state == "refuses":
		z.Refuse(args[1:]...)
	case slices.Contains(standin.ZoteroStates(), state):
		z.SetState(state)
	default:
		ts.Fatalf("the states are %v", standin.ZoteroStates())
	}
}
