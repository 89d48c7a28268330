using System;
using System.Linq;
using System.Reflection;
using Frostline.Tests;

// With no arguments it runs the tests, each of which is a public method. No test framework comes with the SDK.
if (args.Length > 0)
{
    Action run = args[0] == "frames" ? Frames.Time : () => Peer.Run(args);
    run();
    return 0;
}
return typeof(Cases).GetMethods(BindingFlags.Public | BindingFlags.Static).Count(test =>
{
    try
    {
        test.Invoke(null, null);
        Console.WriteLine($"ok {test.Name}");
        return false;
    }
    catch (TargetInvocationException failure)
    {
        Console.WriteLine($"FAILED {test.Name}: {failure.InnerException}");
        return true;
    }
});
