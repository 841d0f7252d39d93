// Package toolchain finds installed compilers and virtual machines, and installs
// missing ones into a per-user cache. It is not an API.
//
// A [Kind] says how to recognise one. The search goes from the most to the least
// explicit: the configured path, a variable such as JAVA_HOME, PATH, then our cache.
// Nothing is installed unless the user asks.
package toolchain

import "runtime"

// Kind is a family of toolchains, such as every JDK.
type Kind struct {
	// Name is what doctor --install takes, and Title what messages say.
	Name, Title string

	executable string
	// homeVariable names the environment variable that points at an installation.
	homeVariable string
	// oldest is the first version that the harness runs on.
	oldest string
	// folders are patterns for where package managers put further versions. A
	// leading ~ is the user's home.
	folders []string
	// probe asks an executable which versions it offers.
	probe probe

	condaPackage string
	// pins are the tested versions of condaPackage, the default one first.
	pins []string
}

var dotnetFolders = []string{
	"/usr/lib/dotnet", "/usr/lib64/dotnet", "/usr/share/dotnet", "/usr/local/share/dotnet",
	"~/.dotnet", "C:/Program Files/dotnet",
}

var dotnetPins = []string{"10.0.401", "8.0.408"}

// The kinds of toolchain. A Toolchain's Path is the executable named here, in
// its real folder for Java and .NET.
var (
	Go = &Kind{
		Name: "go", Title: "Go", executable: "go", probe: printedVersion("env", "GOVERSION"),
		folders:      []string{"/usr/local/go", "/usr/lib/go-*", "~/sdk/go*", "C:/Program Files/Go"},
		condaPackage: "go", pins: []string{"1.26.3"},
	}
	Java = &Kind{
		Name: "java", Title: "JDK", executable: "java", homeVariable: "JAVA_HOME", oldest: "17", probe: probeJDK,
		folders: []string{
			"/usr/lib/jvm/*", "/usr/java/*", "/opt/java/*", "/opt/homebrew/opt/openjdk*",
			"/Library/Java/JavaVirtualMachines/*/Contents/Home", "~/Library/Java/JavaVirtualMachines/*/Contents/Home",
			"~/.sdkman/candidates/java/*", "~/.jdks/*", "C:/Program Files/*/jdk*",
		},
		condaPackage: "openjdk", pins: []string{"25.0.2", "21.0.10", "17.0.18"},
	}
	// Dotnet's versions are those of the runtime. One executable may offer several.
	Dotnet = &Kind{
		Name: "dotnet", Title: ".NET", executable: "dotnet", homeVariable: "DOTNET_ROOT", probe: listedByDotnet("--list-runtimes", runtimeLine),
		folders: dotnetFolders, condaPackage: "dotnet-sdk", pins: dotnetPins,
	}
	// DotnetSDK's versions name folders in the sdk folder beside the executable.
	DotnetSDK = &Kind{
		Name: "dotnet-sdk", Title: ".NET SDK", executable: "dotnet", homeVariable: "DOTNET_ROOT", probe: listedByDotnet("--list-sdks", sdkLine),
		folders: dotnetFolders, condaPackage: "dotnet-sdk", pins: dotnetPins,
	}
	// On conda-forge the SDK comes without ASP.NET Core, and the package dotnet has both.
	ASPNet = &Kind{
		Name: "aspnet", Title: "ASP.NET Core", executable: "dotnet", homeVariable: "DOTNET_ROOT", oldest: "8", probe: listedByDotnet("--list-runtimes", aspNetLine),
		condaPackage: "dotnet", pins: []string{"10.0.100"},
	}
	Mono = &Kind{
		Name: "mono", Title: "Mono", executable: "mono", probe: printedVersion("--version"),
		folders:      []string{"/Library/Frameworks/Mono.framework/Versions/*", "C:/Program Files/Mono"},
		condaPackage: "mono", pins: []string{"6.12.0.199"},
	}
	Node = &Kind{
		Name: "node", Title: "Node.js", executable: "node", oldest: "20", probe: printedVersion("--version"),
		folders: []string{
			"~/.nvm/versions/node/*", "~/.volta/tools/image/node/*", "~/.local/share/fnm/node-versions/*/installation",
			"/opt/homebrew/opt/node*", "C:/Program Files/nodejs",
		},
		condaPackage: "nodejs", pins: []string{"22.22.3", "26.10.0", "20.20.2"},
	}
	Deno = &Kind{
		Name: "deno", Title: "Deno", executable: "deno", oldest: "2", probe: printedVersion("--version"),
		folders: []string{"~/.deno"}, condaPackage: "deno", pins: []string{"2.8.0"},
	}
	Bun = &Kind{
		Name: "bun", Title: "Bun", executable: "bun", probe: printedVersion("--version"),
		folders: []string{"~/.bun"}, condaPackage: "bun", pins: []string{"1.3.11"},
	}
	// The version of both is that of the language.
	Python = &Kind{
		Name: "python", Title: "Python", executable: cpythonExecutable(), homeVariable: "VIRTUAL_ENV", oldest: "3.9", probe: probePython("cpython"),
		folders:      []string{"~/.pyenv/versions/3*", "~/.local/share/uv/python/cpython-*", "/opt/homebrew/opt/python@*/libexec", "/usr"},
		condaPackage: "python", pins: []string{"3.12"},
	}
	PyPy = &Kind{
		Name: "pypy", Title: "PyPy", executable: "pypy3", homeVariable: "VIRTUAL_ENV", oldest: "3.9", probe: probePython("pypy"),
		folders:      []string{"~/.pyenv/versions/pypy*", "~/.local/share/uv/python/pypy-*", "/usr"},
		condaPackage: "pypy", pins: []string{"7.3.15"},
	}
	Rust = &Kind{
		Name: "rust", Title: "Rust", executable: "rustc", oldest: "1.82", probe: printedVersion("--version"),
		folders: []string{"~/.rustup/toolchains/*"}, condaPackage: "rust", pins: []string{"1.96.0"},
	}
	// Cpp is the system's compiler. Any that takes the flags of GCC will do.
	Cpp = &Kind{
		Name: "cpp", Title: "C++ compiler", executable: "c++", probe: printedVersion("--version"),
		condaPackage: "gxx", pins: []string{"16.2.0"},
	}
	CMake = &Kind{
		Name: "cmake", Title: "CMake", executable: "cmake", oldest: "3.21", probe: printedVersion("--version"),
		condaPackage: "cmake", pins: []string{"3.31"},
	}
)

// Kinds lists every kind.
var Kinds = []*Kind{Go, Java, Dotnet, DotnetSDK, ASPNet, Mono, Node, Deno, Bun, Python, PyPy, Rust, Cpp, CMake}

func cpythonExecutable() string {
	if runtime.GOOS == "windows" {
		return "python"
	}
	return "python3"
}
