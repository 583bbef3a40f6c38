package agentmode

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/papersift/papersift/agentmode/internal/repair"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/skill"
)

// The bridge's private calls are methods and not tools, so no client lists them
// to a model. An installed bridge outlives an upgrade, so they only ever gain fields.

type bridgeParams struct {
	mcp.ParamsBase
	Tool   string          `json:"tool"`
	Schema json.RawMessage `json:"schema"`
	Text   string          `json:"text"`
	Ticket int64           `json:"ticket"`
	Error  string          `json:"error"`
}

type textResult struct {
	mcp.ResultBase
	Text string `json:"text"`
}

type manifest struct {
	mcp.ResultBase
	Tools      []tool            `json:"tools"`
	Skill      map[string]string `json:"skill"`
	Prompt     string            `json:"prompt"`
	RepairArgs string            `json:"repairArgs"`
	Audit      bool              `json:"audit"`
}

func addBridgeCalls(server *mcp.Server, service *core.Service, relay *hostRelay, trailOf func(map[string]any) core.Trail) error {
	add := func(method string, answer func(context.Context, *bridgeParams) (string, error)) error {
		return mcp.AddReceivingCustomMethod(server, method, func(ctx context.Context, _ *mcp.ServerSession, p *bridgeParams) (*textResult, error) {
			if p == nil {
				return nil, errors.New(method + " needs params")
			}
			text, err := answer(ctx, p)
			return &textResult{Text: text}, err
		})
	}
	return errors.Join(
		mcp.AddReceivingCustomMethod(server, "papersift/manifest", func(context.Context, *mcp.ServerSession, *bridgeParams) (*manifest, error) {
			return manifestOf(service), nil
		}),
		add("papersift/repair", func(_ context.Context, p *bridgeParams) (string, error) { return repaired(service, p), nil }),
		add("papersift/chatted", func(_ context.Context, p *bridgeParams) (string, error) {
			relay.answer(p)
			return "", nil
		}),
		add("papersift/saw", func(ctx context.Context, p *bridgeParams) (string, error) {
			trailOf(p.Meta).Saw(ctx, p.Text)
			return "", nil
		}),
		// The result is what to steer the model with, or "" if the answer stands.
		add("papersift/audit", func(ctx context.Context, p *bridgeParams) (string, error) {
			r, err := trailOf(p.Meta).Audit(ctx, p.Text)
			if len(r.Faults)+len(r.Opposed) == 0 || err != nil {
				return "", err
			}
			return steeringText(r)
		}),
	)
}

func manifestOf(service *core.Service) *manifest {
	return &manifest{
		Tools:      enabledTools(service),
		Prompt:     instructionsFor(service),
		RepairArgs: service.Config.Host.RepairArgs,
		Audit:      service.Config.Host.Audit,
		Skill:      map[string]string{"name": skill.Name, "description": skill.Description(), "content": skill.Body()},
	}
}

// repaired corrects a call to one of our tools, or to any whose schema is given. What it cannot read it leaves.
func repaired(service *core.Service, p *bridgeParams) string {
	var schema *repair.Schema
	if len(p.Schema) > 0 && json.Unmarshal(p.Schema, &schema) != nil {
		return p.Text
	}
	for _, t := range enabledTools(service) {
		if t.Name == p.Tool && schema == nil {
			schema = t.Input
		}
	}
	fixed, err := repair.Arguments([]byte(p.Text), schema)
	if err != nil {
		return p.Text
	}
	return string(fixed)
}
