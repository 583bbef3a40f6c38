package standin

import (
	"io/fs"
	"net/http"
	"path"
	"strings"
)

// HubPath is where a Hub is, under its server's address.
const HubPath = "/hub"

// Hub imitates Hugging Face for the models in a folder, each in a folder named as its repository is.
// It serves any owner and revision, honours Range, and redirects a request for weights.
func Hub(models fs.FS) http.Handler {
	serve := func(w http.ResponseWriter, r *http.Request) {
		http.ServeFileFS(w, r, models, path.Join(r.PathValue("model"), r.PathValue("file")))
	}
	mux := http.NewServeMux()
	mux.HandleFunc("GET "+HubPath+"/blobs/{model}/{file}", serve)
	mux.HandleFunc("GET "+HubPath+"/{owner}/{model}/resolve/{revision}/{file}", func(w http.ResponseWriter, r *http.Request) {
		if file := r.PathValue("file"); strings.HasSuffix(file, ".safetensors") {
			http.Redirect(w, r, path.Join(HubPath, "blobs", r.PathValue("model"), file), http.StatusFound)
		} else {
			serve(w, r)
		}
	})
	return mux
}
