// Visual Studio adds a `using` for these at a slip of the finger, and Mono lacks them.
namespace System.Collections.Immutable {}
namespace System.ComponentModel.DataAnnotations {}
namespace System.Data.Common {}
namespace System.Data.SqlTypes {}
namespace System.Diagnostics.Metrics {}
namespace System.Drawing {}
namespace System.Formats.Asn1 {}
namespace System.Net.Http.Headers {}
namespace System.Reflection.Metadata.Ecma335 {}
namespace System.Reflection.PortableExecutable {}
namespace System.Runtime.InteropServices.JavaScript {}
namespace System.Runtime.Intrinsics.Arm {}
namespace System.Runtime.Intrinsics.X86 {}
namespace System.Text.Json.Serialization {}
namespace System.Threading.Channels {}
namespace System.Transactions {}
namespace System.Xml.Linq {}
