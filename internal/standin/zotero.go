package standin

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// ZoteroState is how Zotero is set up, and how its user answers a request to write.
type ZoteroState string

// The states.
const (
	ZoteroAllows       ZoteroState = "" // each key serves one write
	ZoteroAlwaysAllows ZoteroState = "always-allow"
	ZoteroDenies       ZoteroState = "deny"
	ZoteroClosed       ZoteroState = "closed"
	ZoteroAPIOff       ZoteroState = "api-off"
	ZoteroReadOnly     ZoteroState = "read-only" // Zotero 7 to 9
	ZoteroWithoutAPI   ZoteroState = "no-api"    // Zotero 6
)

// ZoteroStates lists all but the default.
func ZoteroStates() []ZoteroState {
	return []ZoteroState{ZoteroAlwaysAllows, ZoteroDenies, ZoteroClosed, ZoteroAPIOff, ZoteroReadOnly, ZoteroWithoutAPI}
}

// ZoteroObject is the data of an item or a collection, as Zotero's JSON has it.
type ZoteroObject = map[string]any

const (
	zoteroServerID = "standinZotero"
	zoteroLibrary  = "/api/users/0"
)

// Zotero imitates the local API of Zotero's desktop program, going by its source and
// documentation. The zero value is an empty library. It is safe for concurrent use.
type Zotero struct {
	mu          sync.Mutex
	state       ZoteroState
	version     int // of the library; it also numbers the objects' keys
	items       []ZoteroObject
	collections []ZoteroObject
	files       map[string]string // paths, by the attachment's key

	dialogs []time.Time
	keys    map[string]bool // whether each outlasts a write
	tokens  map[string]bool
	refused map[string]bool // titles and notes

	before func(*http.Request)
}

// SetState takes effect with the next request.
func (z *Zotero) SetState(state ZoteroState) {
	z.mu.Lock()
	defer z.mu.Unlock()
	z.state = state
}

// Before has act called ahead of each request, so that a test can play Zotero's user meanwhile.
func (z *Zotero) Before(act func(*http.Request)) {
	z.mu.Lock()
	defer z.mu.Unlock()
	z.before = act
}

// AddCollection returns the new collection's key. parent is a key, or "".
func (z *Zotero) AddCollection(name, parent string) string {
	z.mu.Lock()
	defer z.mu.Unlock()
	collection := ZoteroObject{"name": name, "parentCollection": parent}
	if parent == "" {
		collection["parentCollection"] = false
	}
	return z.put(&z.collections, collection)
}

// Add returns the new item's key.
func (z *Zotero) Add(item ZoteroObject) string {
	z.mu.Lock()
	defer z.mu.Unlock()
	return z.put(&z.items, item)
}

// Attach gives an item a PDF at a path. With "" the attachment has no file.
func (z *Zotero) Attach(parent, path string) {
	z.mu.Lock()
	defer z.mu.Unlock()
	if z.files == nil {
		z.files = map[string]string{}
	}
	attachment := ZoteroObject{"itemType": "attachment", "parentItem": parent, "title": "PDF", "linkMode": "imported_file", "contentType": "application/pdf"}
	z.files[z.put(&z.items, attachment)] = path
}

// Items returns every item, the oldest first.
func (z *Zotero) Items() []ZoteroObject {
	z.mu.Lock()
	defer z.mu.Unlock()
	return slices.Clone(z.items)
}

// put stores a copy in JSON's own types.
func (z *Zotero) put(list *[]ZoteroObject, object ZoteroObject) string {
	z.version++
	key := fmt.Sprintf("Z%07d", z.version)
	stored := ZoteroObject{"key": key, "version": z.version}
	data, _ := json.Marshal(object)
	_ = json.Unmarshal(data, &stored)
	*list = append(*list, stored)
	return key
}

// ServeHTTP answers one request.
func (z *Zotero) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	z.mu.Lock()
	before := z.before
	z.mu.Unlock()
	if before != nil {
		before(r)
	}
	z.mu.Lock()
	defer z.mu.Unlock()
	host := (&url.URL{Host: r.Host}).Hostname()
	switch {
	case z.state == ZoteroClosed, r.Header.Get("Origin") != "", strings.HasPrefix(r.UserAgent(), "Mozilla/"):
		hangUp(w)
	case host != "localhost" && host != "127.0.0.1" && host != "::1":
		http.Error(w, "Invalid Host header", http.StatusBadRequest)
	case r.URL.Path == "/connector/ping":
		fmt.Fprint(w, "Zotero is running")
	case z.state == ZoteroWithoutAPI:
		http.NotFound(w, r)
	case z.state == ZoteroAPIOff:
		http.Error(w, "Local API is not enabled", http.StatusForbidden)
	case z.state == ZoteroReadOnly && r.Method != http.MethodGet:
		http.Error(w, "Endpoint does not support method", http.StatusBadRequest)
	default:
		w.Header().Set("Zotero-API-Version", "3")
		if z.state != ZoteroReadOnly {
			w.Header().Set("Zotero-Server-ID", zoteroServerID)
		}
		z.routes().ServeHTTP(w, r)
	}
}

func (z *Zotero) routes() http.Handler {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /api/{$}", func(http.ResponseWriter, *http.Request) {})
	routes.HandleFunc("GET "+zoteroLibrary+"/collections", func(w http.ResponseWriter, r *http.Request) { z.servePage(w, r, z.collections) })
	routes.HandleFunc("GET "+zoteroLibrary+"/items", func(w http.ResponseWriter, r *http.Request) { z.servePage(w, r, z.items) })
	routes.HandleFunc("GET "+zoteroLibrary+"/items/{key}/file/view/url", z.serveFileURL)
	routes.HandleFunc("POST /api/local/authorize", ofThisServer(z.authorize))
	routes.HandleFunc("POST "+zoteroLibrary+"/items", ofThisServer(z.create))
	return routes
}

// servePage gives at most 100, as the Web API does, so that a client cannot count on the limit that it asked for.
func (z *Zotero) servePage(w http.ResponseWriter, r *http.Request, objects []ZoteroObject) {
	objects = slices.DeleteFunc(slices.Clone(objects), func(o ZoteroObject) bool {
		return o["deleted"] != nil && r.FormValue("includeTrashed") != "1"
	})
	if r.FormValue("direction") != "asc" {
		slices.Reverse(objects)
	}
	w.Header().Set("Total-Results", strconv.Itoa(len(objects)))
	w.Header().Set("Last-Modified-Version", strconv.Itoa(z.version))
	start, _ := strconv.Atoi(r.FormValue("start"))
	limit, _ := strconv.Atoi(r.FormValue("limit"))
	objects = objects[min(max(start, 0), len(objects)):]
	page := []ZoteroObject{}
	for _, o := range objects[:min(cmp.Or(max(limit, 0), 100), 100, len(objects))] {
		page = append(page, zoteroEnvelope(o))
	}
	sendJSON(w, http.StatusOK, page)
}

func zoteroEnvelope(o ZoteroObject) ZoteroObject {
	return ZoteroObject{"key": o["key"], "version": o["version"], "library": ZoteroObject{"type": "user", "id": 0}, "data": maps.Clone(o)}
}

func (z *Zotero) serveFileURL(w http.ResponseWriter, r *http.Request) {
	path := strings.ReplaceAll(z.files[r.PathValue("key")], `\`, "/")
	if path == "" {
		http.Error(w, "Not a file attachment", http.StatusBadRequest)
		return
	}
	fmt.Fprint(w, &url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(path, "/")})
}

func sendJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value)
}
