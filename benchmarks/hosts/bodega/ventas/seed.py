from datetime import timedelta
from decimal import Decimal
from itertools import product

from common.seeding import may, staff

from .models import Cliente, Comercial, LineaPedido, Pedido, Producto, Proveedor, Sello

PROVEEDORES = {
    "Bodegas Valdeluna": "ES",
    "Bodegas Peñalba": "ES",
    "Almazara del Genil": "ES",
    "Quinta do Corvo": "PT",
    "Maison Lefort": "FR",
    "Cantina Bellagio": "IT",
    "Hijos de Iturbe": "ES",
}
SELLOS = ["Ecológico", "Vegano", "Sin gluten", "Artesano", "Kosher"]
GENEROS = {
    "TINTO": ["Tempranillo", "Garnacha", "Mencía"],
    "BLANCO": ["Albariño", "Verdejo"],
    "ESPUMOSO": ["Cava Brut"],
    "ACEITE": ["Picual", "Arbequina"],
    "QUESO": ["Manchego", "Idiazábal"],
    "CONSERVA": ["Anchoas", "Mejillones"],
    "EMBUTIDO": ["Chorizo", "Cecina"],
}
MARCAS = ["Altamira", "Montesol", "Ribagorza", "Solana", "Torrealta"]
COMERCIALES = {"Nuria Ferrer": "LEVANTE", "Iñaki Goñi": "NORTE", "Rocío Vargas": "SUR", "Andrés Molina": "CENTRO"}
# Every fourth one, from the first, is Nuria's.
CLIENTES = (
    "Casa Paco, Asador Etxeberri, El Rincón de Lola, Mesón Cervantes, La Última Copa, Casa Julián, Venta del Puerto, "
    "Ultramarinos Muñoz, Mirador del Turia, Sidrería Begoña, Mirador de Triana, Café Central"
)
LOCALES = ["Taberna", "Posada", "Colmado", "Fonda", "Terraza", "Abacería"]
TIPOS = {
    **dict.fromkeys(["Taberna", "Terraza", "Café", "La"], Cliente.Tipo.BAR),
    **dict.fromkeys(["Posada", "Mirador"], Cliente.Tipo.HOTEL),
    **dict.fromkeys(["Colmado", "Abacería", "Ultramarinos"], Cliente.Tipo.TIENDA),
}
APODOS = ["Azahar", "Brisa", "Candil", "Duende", "Encina", "Farol", "Giralda", "Hinojo"]
CIUDADES = [
    {"Valencia": "460", "Alicante": "030"},
    {"Bilbao": "480", "Logroño": "260"},
    {"Sevilla": "410", "Málaga": "290"},
    {"Madrid": "280", "Toledo": "450"},
]
OBSERVACIONES = ["", "", "", "", "llamar antes", "descargar por el muelle", "recoger palés vacíos"]


def seed(random, now):
    staff("gerente", superuser=True)
    nuria = staff("nuria", may("view add change", "cliente pedido lineapedido") + may("view", "producto sello"))
    staff("almacen", may("view change", "producto") + may("view", "proveedor sello"))

    hoy = now.date()
    productos = catalogo(random)
    comerciales = [
        Comercial.objects.create(
            nombre=nombre,
            zona=zona,
            fecha_contratacion=hoy - timedelta(days=400 + 900 * n),
            usuario=None if n else nuria,
        )
        for n, (nombre, zona) in enumerate(COMERCIALES.items())
    ]
    clientes = []
    for n, nombre in enumerate([*CLIENTES.split(", "), *map(" ".join, product(LOCALES, APODOS))]):
        ciudad, prefijo = random.choice(list(CIUDADES[n % 4].items()))
        cliente = Cliente.objects.create(
            nombre=nombre,
            tipo=TIPOS.get(nombre.split()[0], Cliente.Tipo.RESTAURANTE),
            ciudad=ciudad,
            codigo_postal=f"{prefijo}0{1 + n % 3}",
            correo=f"compras{n}@{random.choice(['gmail', 'hotmail', 'telefonica'])}.example" if n % 7 != 6 else "",
            comercial=None if n > 12 and n % 11 == 2 else comerciales[n % 4],
            limite_credito=random.randrange(1000, 12001, 500),
            fecha_alta=hoy - timedelta(days=random.randint(560, 2500) if n < 55 else random.randint(5, 120)),
            bloqueado=n % 9 == 5,
        )
        clientes.append(cliente)

    edades = sorted((random.randint(0, random.choice([540, 540, 90, 16])) for _ in range(600)), reverse=True)
    for n, edad in enumerate(edades):
        pedido(random, hoy, f"PV-{1001 + n}", edad, random.choice(clientes[:55]), productos[:-4])


def catalogo(random):
    proveedores = [
        Proveedor.objects.create(nombre=nombre, pais=pais, plazo_entrega=2 + 3 * n, telefono=f"91555010{n}")
        for n, (nombre, pais) in enumerate(PROVEEDORES.items())
    ]
    Proveedor.objects.create(nombre="Salazones Barbate", plazo_entrega=4)
    sellos = [Sello.objects.create(nombre=nombre) for nombre in SELLOS]
    productos = []
    for familia, generos in GENEROS.items():
        for genero, marca in product(generos, MARCAS):
            producto = Producto.objects.create(
                referencia=f"{familia[:3]}-{101 + len(productos)}",
                nombre=f"{genero} {marca}",
                familia=familia,
                proveedor=random.choice(proveedores),
                precio=Decimal(random.randrange(250, 6000, 5)) / 100,
                existencias=random.choice([0, random.randint(1, 40), *random.sample(range(41, 900), 4)]),
                stock_minimo=random.choice([12, 24, 48, 96]),
                anada=random.randint(2016, 2025) if familia in ("TINTO", "BLANCO", "ESPUMOSO") else None,
                descatalogado=len(productos) % 12 == 7,
            )
            producto.sellos.set(random.sample(sellos[:4], random.randrange(3)))
            productos.append(producto)
    return productos


def pedido(random, hoy, numero, edad, cliente, productos):
    fecha = hoy - timedelta(days=edad)
    estado = random.choice(["PENDIENTE", "PREPARADO", "ENVIADO"]) if edad < 8 else "ENTREGADO"
    if random.random() < 0.06:
        estado = "ANULADO"
    entregado = estado == "ENTREGADO"
    cobro = fecha + timedelta(days=random.randint(8, 70))
    lineas = [
        LineaPedido(producto=producto, cantidad=random.choice([2, 3, 6, 12, 24, 36]), precio_unitario=producto.precio)
        for producto in random.sample(productos, random.randint(1, 6))
    ]
    nuevo = Pedido.objects.create(
        numero=numero,
        cliente=cliente,
        estado=estado,
        fecha=fecha,
        fecha_entrega=fecha + timedelta(days=random.randint(1, 7)) if entregado else None,
        fecha_vencimiento=fecha + timedelta(days=random.choice([30, 60])),
        fecha_cobro=cobro if entregado and cobro <= hoy and random.random() < 0.92 else None,
        forma_pago=random.choice(Pedido.FormaPago.values),
        urgente=random.random() < 0.15,
        importe=sum(linea.cantidad * linea.precio_unitario for linea in lineas),
        observaciones=random.choice(OBSERVACIONES),
    )
    for linea in lineas:
        linea.pedido = nuevo
    LineaPedido.objects.bulk_create(lineas)
