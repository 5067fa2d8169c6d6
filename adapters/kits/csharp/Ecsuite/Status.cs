namespace Ecsuite;

/// <summary>An answer other than "ok". It is returned, since an exception takes longer than a request.</summary>
internal sealed record Status(string Name)
{
    public static readonly Status Absent = new("absent");
    public static readonly Status Dead = new("dead");
    public static readonly Status Refused = new("refused");
    public static readonly Status Unsupported = new("unsupported");
}
